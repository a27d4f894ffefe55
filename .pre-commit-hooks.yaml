- id: typewell
  name: typewell
  description: Check the project's types
  entry: typewell check
  language: python
  # A change to one file can break another, so the whole project is checked. The cache keeps that quick.
  pass_filenames: false
  always_run: true
  # These hold for those who set the two above the other way.
  types_or: [python, pyi, jupyter]
  require_serial: true
