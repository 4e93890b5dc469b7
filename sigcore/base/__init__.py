"""What every other part uses: array types, errors and progress reports."""
