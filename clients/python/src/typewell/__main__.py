"""`python -m typewell` is the `typewell` command."""

from _typewell import main

raise SystemExit(main())
