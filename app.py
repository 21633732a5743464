from explorer.ui.release import main

main()
