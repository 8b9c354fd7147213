# Quick to draw at any size.
background: "#14324a"
