from simkit.cli.main import main

main()
