"""What a `Tabletop` game is given for nothing: a view, positions, printed parts and an audit."""
