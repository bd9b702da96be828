"""Reading and editing code that is not running, against the installed libraries."""
