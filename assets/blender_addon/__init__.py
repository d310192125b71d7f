"""EmotiCon's add-on. It runs in Blender's Python, so it imports nothing of the app."""


# Imported here, so that the modules which need no Blender load without it.
def register() -> None:
    from . import interface

    interface.register()


def unregister() -> None:
    from . import interface

    interface.unregister()
