# conda env create -f environment.yml && conda activate rules-workbench && workbench lab
name: rules-workbench
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - anywidget>=0.9
  - cloudpickle>=3
  - filelock>=3.16
  - ipywidgets>=8.1
  - jupyterlab>=4.4
  - llvmlite>=0.50
  - loky>=3.5
  - markdown-it-py>=3
  - markupsafe>=3
  - numpy>=2
  - optuna>=4
  - pandas>=2.2
  - platformdirs>=4
  - plotly>=6
  - psutil>=5.9
  - pydantic>=2.11
  - pymupdf-fonts>=1.0.5
  - python-bidi>=0.6
  - reportlab>=4.2
  - rich>=13
  - scipy>=1.14
  - tomlkit>=0.13
  - typer>=0.16
  - voila>=0.5.8
  - watchfiles>=1.0
  - xlsxwriter>=3.2
  - pip
  - pip:
      - --editable .
