"""The board, its heatmaps and the printed parts."""
