"""The panels of the workbench. They hold no rule and no statistic."""
