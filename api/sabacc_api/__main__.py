from sabacc_api.cli import main

main(prog_name="sabacc")
