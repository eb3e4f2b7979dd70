# Neo4j, the generator and the API. See docs/deployment.md.
x-plaingraph: &plaingraph
  build:
    context: ..
    dockerfile: docker/Dockerfile
  restart: unless-stopped
  init: true
  read_only: true
  # Uploads pass through here, so they never reach a disk.
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

# The image has no curl, and urllib would ask a proxy.
x-ready: &ready |
  import http.client, sys
  server = http.client.HTTPConnection("127.0.0.1", int(sys.argv[1]))
  server.request("GET", "/readyz")
  sys.exit(server.getresponse().status != 200)

# A check that passes ends the start period early. The first start downloads models.
x-checks: &checks
  interval: 10s
  timeout: 10s
  retries: 6
  start_period: 60m

services:
  neo4j:
    image: neo4j:5.26-community
    restart: unless-stopped
    stop_grace_period: 60s
    environment:
      NEO4J_AUTH: neo4j/${NEO4J_PASSWORD:?Set NEO4J_PASSWORD to at least 8 characters, with no slash}
      # As in the managed server. Old transaction logs would keep the text of erased graphs.
      NEO4J_client_allow__telemetry: "false"
      NEO4J_db_lock_acquisition_timeout: 5m
      NEO4J_db_transaction_timeout: 10m
      NEO4J_db_tx__log_rotation_retention__policy: keep_none
      NEO4J_dbms_security_allow__csv__import__from__file__urls: "false"
      NEO4J_dbms_usage__report_enabled: "false"
      NEO4J_internal_dbms_cypher__ip__blocklist: 0.0.0.0/0,::/0
      NEO4J_server_bolt_telemetry_enabled: "false"
      NEO4J_server_http_enabled: "false"
    ports:
      - 127.0.0.1:7687:7687
    networks: [database]
    volumes:
      - data:/data
    healthcheck:
      <<: *checks
      test: [CMD, bash, -c, ': < "/dev/tcp/127.0.0.1/$$0"', "7687"]
      start_period: 5m

  generator:
    <<: *plaingraph
    command: [serve-generator, --host, 0.0.0.0, --port, "8001"]
    environment:
      PLAINGRAPH_GENERATOR_TOKEN: &token ${PLAINGRAPH_GENERATOR_TOKEN:?Set PLAINGRAPH_GENERATOR_TOKEN to at least 16 characters}
      # A name with no value is passed on only where it is set.
      PLAINGRAPH_NARRATOR:
      OMP_NUM_THREADS:
    networks: [narration]
    volumes:
      - generator-downloads:/home/plaingraph
    healthcheck:
      <<: *checks
      test: [CMD, python, -c, *ready, "8001"]

  api:
    <<: *plaingraph
    command: [serve, --host, 0.0.0.0, --port, "8000"]
    environment:
      NEO4J_URI: bolt://neo4j:7687
      NEO4J_PASSWORD: ${NEO4J_PASSWORD:?Set NEO4J_PASSWORD to at least 8 characters, with no slash}
      PLAINGRAPH_GENERATOR_URL: http://generator:8001
      PLAINGRAPH_GENERATOR_TOKEN: *token
      OMP_NUM_THREADS:
    env_file:
      - {path: api.env, required: false}
    ports:
      - 127.0.0.1:8000:8000
    networks: [database, narration]
    volumes:
      - api-downloads:/home/plaingraph
    depends_on:
      neo4j: {condition: service_healthy}
      generator: {condition: service_healthy}
    healthcheck:
      <<: *checks
      test: [CMD, python, -c, *ready, "8000"]

networks:
  database:
  narration:

volumes:
  data:
  api-downloads:
  generator-downloads:
