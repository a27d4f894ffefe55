// Fails every connection that is not to 127.0.0.1, before its host is looked up. Returns the function that undoes this.
const { Socket } = require('node:net');

exports.confineToLoopback = () => {
  const { connect } = Socket.prototype;
  Socket.prototype.connect = function (...args) {
    // `net.connect` hands its arguments over in a list.
    const [first, second] = args.flat();
    const host = typeof first === 'object' ? first.host : second;
    if (host === '127.0.0.1') return connect.apply(this, args);
    process.nextTick(() => this.destroy(new Error(`A test may not connect to ${host}`)));
    return this;
  };
  return () => {
    Socket.prototype.connect = connect;
  };
};
