"""The English catalogue, one module per topic."""
