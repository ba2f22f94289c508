"""Who may see and do what. Every page reaches the library through a Visitor, and decides none of this itself."""
