from raiders_widgets.cli import main

raise SystemExit(main())
