"""The neural models. Each takes a batch, loads on first use, and never cuts its input short."""
