"""From the bytes of a CSV, TSV, XLSX or ODS file to tabs of cells, each as the sheet shows it."""
