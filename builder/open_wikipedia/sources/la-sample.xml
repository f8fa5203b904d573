<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/" version="0.11" xml:lang="la">
  <!-- A sample written for open-wikipedia-text. These pages are not from Wikipedia. -->
  <siteinfo>
    <sitename>Vicipaedia</sitename>
    <dbname>lawiki</dbname>
    <base>https://la.wikipedia.org/wiki/Vicipaedia:Pagina_prima</base>
    <case>first-letter</case>
    <namespaces>
      <namespace key="0" case="first-letter" />
      <namespace key="6" case="first-letter">Fasciculus</namespace>
      <namespace key="10" case="first-letter">Formula</namespace>
      <namespace key="14" case="first-letter">Categoria</namespace>
      <namespace key="828" case="first-letter">Module</namespace>
    </namespaces>
  </siteinfo>
  <page>
    <title>Roma</title>
    <ns>0</ns>
    <id>1</id>
    <revision>
      <id>101</id>
      <timestamp>2027-01-01T12:00:00Z</timestamp>
      <model>wikitext</model>
      <text xml:space="preserve">{{Capsa urbis
|nomen = Roma
|flumen = [[Tiberis]]
}}
'''Roma''' ({{Lingua|it|Roma}}) est urbs in media [[Italia]] ad flumen [[Tiberis|Tiberim]] sita.&lt;ref&gt;Haec annotatio in textu non apparet.&lt;/ref&gt; Fabula narrat Romulum eam anno 753 ante Christum natum condidisse.

[[Fasciculus:Forum.jpg|thumb|Forum, quod inter [[Palatium]] et [[Capitolium]] iacet]]
== Colles ==
Urbs antiqua septem colles habebat, inter quos:
* [[Palatium]], ubi principes habitabant
* [[Capitolium]], ubi templum Iovis stabat
* [[Aventinus]]

== Notae ==
&lt;references /&gt;

[[Categoria:Urbes]]
[[en:Rome]]</text>
    </revision>
  </page>
  <page>
    <title>Tiberis</title>
    <ns>0</ns>
    <id>2</id>
    <revision>
      <id>102</id>
      <timestamp>2027-01-01T12:00:00Z</timestamp>
      <model>wikitext</model>
      <text xml:space="preserve">'''Tiberis''' est flumen [[Italia]]e, {{Longitudo|405}} longum. In monte Appennino oritur, per [[Roma]]m fluit, prope Ostiam in mare exit.

Hieme aqua saepe crescebat et vicos humiles implebat; itaque ripae muris altis munitae sunt.
{{Stipula}}
[[Categoria:Flumina]]</text>
    </revision>
  </page>
  <page>
    <title>Urbs aeterna</title>
    <ns>0</ns>
    <id>3</id>
    <redirect title="Roma" />
    <revision>
      <id>103</id>
      <timestamp>2027-01-01T12:00:00Z</timestamp>
      <model>wikitext</model>
      <text xml:space="preserve">#REDIRECT [[Roma]]</text>
    </revision>
  </page>
  <page>
    <title>Lingua Latina</title>
    <ns>0</ns>
    <id>4</id>
    <revision>
      <id>104</id>
      <timestamp>2027-01-01T12:00:00Z</timestamp>
      <model>wikitext</model>
      <text xml:space="preserve">'''Lingua Latina''' primum in Latio audiebatur, deinde cum imperio per magnam [[Europa]]e partem diffusa est. Ex ea natae sunt linguae Romanicae, ut Italica, Hispanica, Francogallica.

== Casus ==
Nomina sex casibus declinantur.
{| class="wikitable"
! Casus !! Singularis !! Pluralis
|-
| nominativus || rosa || rosae
|-
| accusativus || rosam || rosas
|}
Vocativus plerumque idem sonat ac nominativus.</text>
    </revision>
  </page>
  <page>
    <title>Triangulum</title>
    <ns>0</ns>
    <id>5</id>
    <revision>
      <id>105</id>
      <timestamp>2027-01-01T12:00:00Z</timestamp>
      <model>wikitext</model>
      <text xml:space="preserve">'''Triangulum''' est figura plana tribus lineis rectis clausa. Si unus angulus rectus est, latera hac lege tenentur: &lt;math&gt;a^2 + b^2 = c^2&lt;/math&gt;. Summa angulorum semper duobus rectis aequalis est.</text>
    </revision>
  </page>
  <page>
    <title>Apis</title>
    <ns>0</ns>
    <id>6</id>
    <revision>
      <id>106</id>
      <timestamp>2027-01-01T12:00:00Z</timestamp>
      <model>wikitext</model>
      <text xml:space="preserve">[[Imago:Apis.jpg|thumb|Apis in flore]]
'''Apis''' ({{Lingua|grc|μέλισσα}}) est insectum quod mel et ceram facit. In una alvo aestate ad {{formatnum:50000}} apium vivunt, quarum una tantum ova parit.

== Labor ==
; Regina : ova parit.
; Operariae : flores visitant, favos aedificant, portas custodiunt.

{{Citatio|Qui mel amat, aculeum ferat.}}</text>
    </revision>
  </page>
  <page>
    <title>Via Appia</title>
    <ns>0</ns>
    <id>7</id>
    <revision>
      <id>107</id>
      <timestamp>2027-01-01T12:00:00Z</timestamp>
      <model>wikitext</model>
      <text xml:space="preserve">'''Via Appia''' est via publica quae [[Roma]]m cum Brundisio coniungit. Appius Claudius censor primam eius partem sternendam curavit. Tota via circiter {{Longitudo|540}} patet, et lapides eius multis locis adhuc videri possunt.</text>
    </revision>
  </page>
  <page>
    <title>Sal</title>
    <ns>0</ns>
    <id>8</id>
    <revision>
      <id>108</id>
      <timestamp>2027-01-01T12:00:00Z</timestamp>
      <model>wikitext</model>
      <text xml:space="preserve">'''Sal''' cibos condit.
{{Stipula}}</text>
    </revision>
  </page>
  <page>
    <title>Formula:Capsa urbis</title>
    <ns>10</ns>
    <id>9</id>
    <revision>
      <id>109</id>
      <timestamp>2027-01-01T12:00:00Z</timestamp>
      <model>wikitext</model>
      <text xml:space="preserve">{| class="infobox"
! {{{nomen}}}
|-
| Flumen: {{{flumen|}}}
|}</text>
    </revision>
  </page>
  <page>
    <title>Formula:Lingua</title>
    <ns>10</ns>
    <id>10</id>
    <revision>
      <id>110</id>
      <timestamp>2027-01-01T12:00:00Z</timestamp>
      <model>wikitext</model>
      <text xml:space="preserve">{{#switch:{{{1}}}|it=Italiane|grc=Graece|#default={{{1}}}}} &lt;span lang="{{{1}}}"&gt;''{{{2}}}''&lt;/span&gt;</text>
    </revision>
  </page>
  <page>
    <title>Formula:Longitudo</title>
    <ns>10</ns>
    <id>11</id>
    <revision>
      <id>111</id>
      <timestamp>2027-01-01T12:00:00Z</timestamp>
      <model>wikitext</model>
      <text xml:space="preserve">{{#invoke:Mensura|longitudo|{{{1}}}}}&lt;noinclude&gt;Chiliometra in milia passuum convertit.&lt;/noinclude&gt;</text>
    </revision>
  </page>
  <page>
    <title>Formula:Citatio</title>
    <ns>10</ns>
    <id>12</id>
    <revision>
      <id>112</id>
      <timestamp>2027-01-01T12:00:00Z</timestamp>
      <model>wikitext</model>
      <text xml:space="preserve">&lt;blockquote&gt;{{{1}}}&lt;/blockquote&gt;</text>
    </revision>
  </page>
  <page>
    <title>Formula:Stipula</title>
    <ns>10</ns>
    <id>13</id>
    <revision>
      <id>113</id>
      <timestamp>2027-01-01T12:00:00Z</timestamp>
      <model>wikitext</model>
      <text xml:space="preserve">:''Haec pagina brevis est. Auge eam, si plura de hac re scis.''</text>
    </revision>
  </page>
  <page>
    <title>Module:Mensura</title>
    <ns>828</ns>
    <id>14</id>
    <revision>
      <id>114</id>
      <timestamp>2027-01-01T12:00:00Z</timestamp>
      <model>Scribunto</model>
      <text xml:space="preserve">local p = {}

function p.longitudo(frame)
  local km = tonumber(frame.args[1])
  return string.format('%d chiliometra (%d milia passuum)', km, math.floor(km / 1.48 + 0.5))
end

return p</text>
    </revision>
  </page>
</mediawiki>
