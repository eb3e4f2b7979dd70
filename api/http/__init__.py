"""The HTTP service. It holds no model: `api.work` does."""
