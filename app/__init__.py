"""The browser app and the command line. Installs as `sigcore_app`."""
