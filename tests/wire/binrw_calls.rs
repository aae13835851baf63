//! Declared types inside binrw's, and binrw's inside them.

use std::io::Cursor;

use binrw::helpers::until_eof;
use binrw::{BinRead, BinWrite, binrw};
use mdbtool::wire::{Binrw, DecodeError, Latin1, record};

#[binrw]
#[derive(Clone, Debug, PartialEq)]
struct Point {
    x: u8,
    y: u8,
}

record! {
    struct Place { name: Latin1, point: Binrw<Point> }
}

#[binrw]
#[brw(big, magic = b"MAP")]
#[derive(Debug)]
struct Map {
    #[br(parse_with = until_eof)]
    places: Vec<Place>,
}

#[test]
fn plain_binrw_calls_read_and_write_a_declared_type() {
    let file = [b"MAPa\0\x01\x02".as_slice(), &[b'b'; 1000], b"\0\x03\x04"].concat();
    let map = Map::read(&mut Cursor::new(&file)).unwrap();
    assert_eq!(map.places[1].point.0, Point { x: 3, y: 4 });
    let mut written = Cursor::new(Vec::new());
    map.write(&mut written).unwrap();
    assert_eq!(written.into_inner(), file);
}

#[test]
fn a_fault_travels_as_a_binrw_error() {
    let error = Map::read(&mut Cursor::new(b"MAPa\0\x01")).unwrap_err();
    let fault = error.custom_err::<DecodeError>().unwrap();
    assert_eq!((fault.path.as_str(), fault.offset), ("point", 5));
}
