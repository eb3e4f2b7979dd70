<?xml version="1.0" encoding="UTF-8"?>
<benchmark>
  <entries>
    <entry category="Building" eid="Id1" size="2">
      <originaltripleset>
        <otriple>Northwick_Library | dbo:architect | Edda_Lorne</otriple>
      </originaltripleset>
      <modifiedtripleset>
        <mtriple>Northwick_Library | architect | Edda_Lorne</mtriple>
        <mtriple>Northwick_Library | floorCount | 4</mtriple>
      </modifiedtripleset>
      <lex lid="Id1">Edda Lorne designed Northwick Library, which has 4 floors.</lex>
    </entry>
    <entry category="Food" eid="Id2" size="1">
      <modifiedtripleset>
        <mtriple>Harbour_pie | mainIngredient | "fish &amp; leeks"</mtriple>
      </modifiedtripleset>
    </entry>
  </entries>
</benchmark>
