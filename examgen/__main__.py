from examgen.cli import main

raise SystemExit(main())
