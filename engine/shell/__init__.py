"""The window, input, drawing and widgets that the games share."""
