"""The search: propose an operation, narrate and score its result, and accept or reject it."""
