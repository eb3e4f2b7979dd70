// A job's results, in the order of its inputs. Parameters: workspace, job, after, limit.
MATCH (outcome:PgOutcome)
WHERE outcome.job = $job AND outcome.order > $after AND outcome.workspace = $workspace
RETURN outcome ORDER BY outcome.job, outcome.order LIMIT $limit
