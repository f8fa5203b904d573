import gc


def run() -> None:
    """The command as a process of its own, where collecting garbage during imports and at the exit only costs time."""
    gc.set_threshold(100_000)
    from open_wikipedia.cli import main

    try:
        main(prog_name="open-wikipedia")
    finally:
        gc.freeze()


if __name__ == "__main__":
    run()
