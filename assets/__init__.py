"""Gallery data, lesson text and images. Installs as `sigcore_assets`."""
