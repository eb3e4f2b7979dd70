// A split finds its operand, and a graph its sentence, by this key: the run's id and the path.
CREATE CONSTRAINT pg_segment IF NOT EXISTS FOR (n:PgSegment) REQUIRE n.key IS UNIQUE;
