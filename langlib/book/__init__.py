"""What chapters are made of: figures, widgets, source listings and exercise checks.

Import from the modules. Nothing is loaded here, so that `checks` needs only Python.
"""
