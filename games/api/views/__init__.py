"""The API's endpoints, and the page for its tokens."""
