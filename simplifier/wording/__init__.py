"""English without a model: reading predicates and labels, and writing template sentences."""
