"""Charts of estimates: as plain data, as plotly figures and as still pictures."""
