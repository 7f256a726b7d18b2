"""The web app: `app.create_app`, and one blueprint a feature."""
