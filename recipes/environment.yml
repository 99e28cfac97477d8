channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.12
  - pytorch-cpu=2.13
  - pip
  - pip:
      - transformers==5.27.1
      - tokenizers==0.23.3
      - safetensors==0.8.0
      - wordfreq==3.1.1
      - mypy==2.5.0
      - ruff==0.17.8
