"""The local app: a thin layer that puts the Python API behind the pages of `gcwhy.render.html`.

server -> guard -> app -> log_routes -> logs, uploads
                       -> program_routes -> runner -> worker (a process of its own)
"""
