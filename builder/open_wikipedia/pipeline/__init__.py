"""The one pipeline: source -> scan -> template store -> render -> Formosan cleaning -> length filter -> rows."""
