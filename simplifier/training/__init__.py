"""Scripts and model-written examples for the weights that ship with the product."""
