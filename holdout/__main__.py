from holdout.cli import main

main(prog_name="faff-evaluate")
