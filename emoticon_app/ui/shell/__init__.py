"""The window itself: menus, docks, dialogs and the status bar."""
