from explorer.ui.app import main

main()
