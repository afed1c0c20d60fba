"""Networks, graphs, grids and block diagrams."""
