from emoticon_app.cli.main import prepare_process

prepare_process()  # before NumPy is imported, as in the app
