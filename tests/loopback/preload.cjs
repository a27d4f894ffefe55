require('./confine.cjs').confineToLoopback();
