# Binder and the dev container both install this, and apt.txt.
channels:
  - conda-forge
dependencies:
  - dotnet=10
