"""The Chinese catalogue, one module per topic."""
