{ Stands in for the Crt unit, which drives a terminal. }
unit console;

interface

procedure ClrScr;
function ReadKey: Char;
function KeyPressed: Boolean;

implementation

procedure ClrScr; begin end;
function ReadKey: Char; begin ReadKey := #13 end;
function KeyPressed: Boolean; begin KeyPressed := True end;

end.
