"""Templates that instructors write in the browser."""
