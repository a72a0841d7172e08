name: leeway-training
channels:
  - conda-forge
dependencies:
  - python=3.12
  - pytorch-cpu
  - libblas=*=*openblas
  - numpy
  - onnx
  - transformers
  - ruff
  - mypy
