"""The map, its heatmaps and the printed kit."""
