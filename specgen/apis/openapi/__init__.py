"""REST services, as OpenAPI 3.0, 3.1 and Swagger 2.0 describe them."""
