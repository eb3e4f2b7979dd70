# A Neo4j server of your own, in place of the managed one. See docs/database.md.
services:
  neo4j:
    image: neo4j:5.26-community
    environment:
      NEO4J_AUTH: neo4j/${NEO4J_PASSWORD:?Set NEO4J_PASSWORD to at least 8 characters}
      NEO4J_dbms_usage__report_enabled: "false"
    ports:
      - 127.0.0.1:7687:7687
    volumes:
      - data:/data

volumes:
  data:
