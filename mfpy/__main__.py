from mfpy.cli import main

raise SystemExit(main())
