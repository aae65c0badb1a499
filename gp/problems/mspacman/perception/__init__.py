"""What an agent of any language makes of its observations, and knows of the maze and the rules."""
