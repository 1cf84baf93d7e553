"""Starting JupyterLab or Voilà, and a browser on it."""
