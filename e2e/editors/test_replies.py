"""Asks every feature as each editor that pytest-lsp has recorded.

Replies are parsed into the protocol's own model, and pytest-lsp warns of whatever the editor could not take.
"""

import asyncio
import os
from pathlib import Path

import pytest
import pytest_lsp
from lsprotocol import types
from pytest_lsp import ClientServerConfig, LanguageClient, client_capabilities

EDITORS = ["visual-studio-code@v1.65.2", "neovim@v0.6.1", "neovim@v0.11.0", "emacs@v29.1"]
TEXT = '''\
import os
class Shape:
    def area(self, scale: int) -> float:
        """The *scaled* area."""
        return 0
class Square(Shape):
    def area(self, scale: int):
        return Shape().area(2)
class Circle(Shape):
    def ar
square = Square()
size = square.area(1)
'''
WHOLE = types.Range(types.Position(0, 0), types.Position(12, 0))

pytestmark = pytest.mark.asyncio


@pytest_lsp.fixture(params=EDITORS, config=ClientServerConfig(server_command=os.environ["SERVER"].split("\n")))
async def client(request, tmp_path: Path, lsp_client: LanguageClient):
    lsp_client.feature(types.CLIENT_REGISTER_CAPABILITY)(lambda params: None)
    capabilities = client_capabilities(request.param)
    await lsp_client.initialize_session(types.InitializeParams(capabilities=capabilities, root_uri=tmp_path.as_uri()))
    yield
    await lsp_client.shutdown_session()


async def test_every_feature(client, tmp_path: Path):
    uri = (tmp_path / "shapes.py").as_uri()
    document = types.TextDocumentIdentifier(uri)
    abilities = client.capabilities.text_document
    client.text_document_did_open(types.DidOpenTextDocumentParams(types.TextDocumentItem(uri, "python", 7, TEXT)))

    def at(text: str) -> dict:
        lines = TEXT[: TEXT.index(text.replace("|", "")) + text.index("|")].split("\n")
        return {"text_document": document, "position": types.Position(len(lines) - 1, len(lines[-1]))}

    def lines_of(places, ability) -> list[int]:
        kind = types.LocationLink if ability and ability.link_support else types.Location
        assert all(isinstance(place, kind) for place in places)
        return [(place.range if kind is types.Location else place.target_range).start.line for place in places]

    call = at("square.|area")
    hover = await client.text_document_hover_async(types.HoverParams(**call))
    assert hover.contents.kind == abilities.hover.content_format[0]
    assert "The *scaled* area." in hover.contents.value

    # No file holds this docstring: it comes from the interpreter on PATH, which may take a moment to start.
    async with asyncio.timeout(60):
        builtin = types.HoverParams(**at("|float"))
        while "floating" not in (await client.text_document_hover_async(builtin)).contents.value:
            await asyncio.sleep(0.2)

    for place in (call, at("def ar|\n")):
        completions = await client.text_document_completion_async(types.CompletionParams(**place))
        item = min(completions.items, key=lambda each: each.sort_text)
        assert item.label == "area"
        assert "scale: int" in (await client.completion_item_resolve_async(item)).detail
    assert (item.insert_text_format == types.InsertTextFormat.Snippet) == bool(
        abilities.completion.completion_item.snippet_support
    )

    signatures = await client.text_document_signature_help_async(types.SignatureHelpParams(**at("area(|1)")))
    assert signatures.signatures[0].label == "area(scale: int) -> float"

    found = await client.text_document_definition_async(types.DefinitionParams(**call))
    assert lines_of(found, abilities.definition) == [6]
    found = await client.text_document_declaration_async(types.DeclarationParams(**call))
    assert lines_of(found, abilities.declaration) == [6]
    found = await client.text_document_type_definition_async(types.TypeDefinitionParams(**at("|square.area")))
    assert lines_of(found, abilities.type_definition) == [5]
    found = await client.text_document_implementation_async(types.ImplementationParams(**at("def |area")))
    assert [place.range.start.line for place in found] == [6]
    found = await client.text_document_references_async(types.ReferenceParams(types.ReferenceContext(True), **call))
    assert [place.range.start.line for place in found] == [2, 6, 7, 11]
    assert len(await client.text_document_document_highlight_async(types.DocumentHighlightParams(**call))) == 4

    symbols = await client.text_document_document_symbol_async(types.DocumentSymbolParams(document))
    is_nested = bool(abilities.document_symbol.hierarchical_document_symbol_support)
    assert isinstance(symbols[0], types.DocumentSymbol) == is_nested
    assert (await client.workspace_symbol_async(types.WorkspaceSymbolParams("Circ")))[0].name == "Circle"

    [method] = await client.text_document_prepare_call_hierarchy_async(types.CallHierarchyPrepareParams(**call))
    assert await client.call_hierarchy_incoming_calls_async(types.CallHierarchyIncomingCallsParams(method))
    callees = await client.call_hierarchy_outgoing_calls_async(types.CallHierarchyOutgoingCallsParams(method))
    assert {each.to.name for each in callees} == {"Shape", "area"}
    [shape] = await client.text_document_prepare_type_hierarchy_async(types.TypeHierarchyPrepareParams(**at("|Shape:")))
    subtypes = await client.type_hierarchy_subtypes_async(types.TypeHierarchySubtypesParams(shape))
    assert [each.name for each in subtypes] == ["Square", "Circle"]
    supertypes = await client.type_hierarchy_supertypes_async(types.TypeHierarchySupertypesParams(subtypes[0]))
    assert [each.name for each in supertypes] == ["Shape"]

    edit = await client.text_document_rename_async(types.RenameParams(new_name="extent", **call))
    editing = client.capabilities.workspace.workspace_edit
    if editing and (editing.document_changes or editing.resource_operations):
        assert [(each.text_document.version, len(each.edits)) for each in edit.document_changes] == [(7, 4)]
    else:
        assert len(edit.changes[uri]) == 4

    assert (await client.text_document_semantic_tokens_full_async(types.SemanticTokensParams(document))).data
    hints = await client.text_document_inlay_hint_async(types.InlayHintParams(document, WHOLE))
    assert ": float" in [hint.label for hint in hints]
    assert await client.text_document_folding_range_async(types.FoldingRangeParams(document))
    assert await client.text_document_selection_range_async(types.SelectionRangeParams(document, [call["position"]]))
    unused = at("import |os")["position"]
    actions = await client.text_document_code_action_async(
        types.CodeActionParams(document, types.Range(unused, unused), types.CodeActionContext([]))
    )
    assert [action.title for action in actions] == ['Remove the unused import "os"']

    # An editor that cannot pull diagnostics is sent them.
    if not abilities.diagnostic and uri not in client.diagnostics:
        await client.wait_for_notification(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)
    if abilities.diagnostic:
        problems = (await client.text_document_diagnostic_async(types.DocumentDiagnosticParams(document))).items
    else:
        problems = client.diagnostics[uri]
    assert {each.range.start.line for each in problems if each.severity == types.DiagnosticSeverity.Error} == {9}
