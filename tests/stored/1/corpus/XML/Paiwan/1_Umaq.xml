<?xml version='1.0' encoding='utf-8'?>
<TEXT id="wikipedia_pwn_1" xml:lang="pwn" dialect="unknown" citation="Paiwan Wikipedia. (2026). Wikimedia Foundation. Retrieved May 2026, from https://pwn.wikipedia.org/" BibTeX_citation="@misc{Paiwan_Wikipedia, title = {Paiwan Wikipedia}, publisher = {Wikimedia Foundation}, year = {2026}, note = {Retrieved May 2026}, url = {https://pwn.wikipedia.org/}}" copyright="CC BY-SA 4.0" source="https://pwn.wikipedia.org/wiki/Umaq">
  <S id="0">
    <FORM kindOf="original" notes="words removed by remove_Annotations">izua a umaq i maza.</FORM>
    <FORM kindOf="standard" notes="words removed by remove_Annotations">izoa a omaq i maza.</FORM>
  </S>
  <S id="1">
    <FORM kindOf="original">sa vaik ti vuvu (排灣).</FORM>
    <FORM kindOf="standard">sa vaik ti vovo (排灣).</FORM>
  </S>
</TEXT>
